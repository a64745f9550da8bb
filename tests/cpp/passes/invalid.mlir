// FLAGS: -stocktake=limit=many
// FLAGS: -sweep=hard=1
module {}
