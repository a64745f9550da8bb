def Included : Guarded;
