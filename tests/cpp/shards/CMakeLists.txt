generate(Shards.td Dialect dialect)
generate(Shards.td Kitchen op -op-shard-count=2 -op-exclude-regex=bar_)
generate(Shards.td Bar op -op-include-regex=bar_ -op-exclude-regex=closed)
program(Shards.cpp)
