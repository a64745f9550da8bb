def Milk :
