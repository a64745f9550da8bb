include "Shop.td"
