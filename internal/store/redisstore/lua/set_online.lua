redis.call('HSETNX', seen, node, clock())
for _, player in ipairs(split(ARGV[2])) do
  if redis.call('SADD', on_node, player) == 1 then
    redis.call('HINCRBY', online, player, 1)
  end
end
take_offline(split(ARGV[3]))
return DONE
