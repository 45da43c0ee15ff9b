-- Renews a node's lease in one partition, and ends those that have run out. Returns the name of
-- the node's lease, then each node that is to be cleared away, with when it was last seen.
local seen, leases = KEYS[1], KEYS[2]
local node, term, new_lease, lasting = ARGV[1], tonumber(ARGV[2]), ARGV[3], ARGV[4] == '1'
local now = clock()
write_fleeting('HSET', seen, node, now)
local nodes = redis.call('HGETALL', seen)
if redis.call('HSETNX', leases, node, new_lease) == 1 or lasting then
  -- Every node's time, so that after a crash no lease seems to have ended before the outage began.
  redis.call('HSET', seen, unpack(nodes))
end

local answer = { redis.call('HGET', leases, node) }
for i = 1, #nodes, 2 do
  if now - nodes[i + 1] > term then
    redis.call('HDEL', leases, nodes[i])
    answer[#answer + 1] = nodes[i]
    answer[#answer + 1] = nodes[i + 1]
  end
end
return answer
