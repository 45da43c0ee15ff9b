-- Ends a node's lease in one partition now. Answers as renew_lease.lua does.
local seen, leases, node = KEYS[1], KEYS[2], ARGV[1]
redis.call('HDEL', leases, node)
redis.call('HSET', seen, node, clock())
return { '', node, redis.call('HGET', seen, node) }
