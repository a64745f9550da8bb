// FLAGS: -hours
shop.open 9
