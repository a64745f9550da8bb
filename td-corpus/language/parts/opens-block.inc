let price = 2 in {
  def Bread : Good;
