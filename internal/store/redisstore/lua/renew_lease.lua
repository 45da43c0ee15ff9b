-- Renews a node's lease in one partition, and ends those that have run out. Returns the name of
-- the node's lease, then each node that is to be cleared away, with when it was last seen.
local seen, leases = KEYS[1], KEYS[2]
local node, term, new_lease = ARGV[1], tonumber(ARGV[2]), ARGV[3]
local now = clock()
redis.call('HSET', seen, node, now)
redis.call('HSETNX', leases, node, new_lease)

local answer = { redis.call('HGET', leases, node) }
local nodes = redis.call('HGETALL', seen)
for i = 1, #nodes, 2 do
  if now - nodes[i + 1] > term then
    redis.call('HDEL', leases, nodes[i])
    answer[#answer + 1] = nodes[i]
    answer[#answer + 1] = nodes[i + 1]
  end
end
return answer
