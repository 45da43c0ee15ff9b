local index = index_of(tonumber(ARGV[3]))
return index and redis.call('LRANGE', log, index, -1) or {}
