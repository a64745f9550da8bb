// FLAGS: -describe
// FLAGS: -help
// FLAGS: -stocktake -sweep
// FLAGS: -stocktake="limit=9 clerk=Ada aisles=1,2,3"
// FLAGS: -pass-pipeline="builtin.module(any(reprice{by=4}, sweep))"
module @corner {}
