foreach size = [1, 2] in {
  def Cup#size : Good;
