-- The last step in clearing a node out of a partition, unless it has come back meanwhile.
if redis.call('HGET', seen, node) == ARGV[2] then
  take_offline(redis.call('SMEMBERS', on_node))
  redis.call('HDEL', seen, node)
end
return DONE
