-- Replaces a node's stalls. It leaves the room's log alone, which may be what is failing.
local deadlines, presence = KEYS[1], KEYS[2]
local room, channel, node, stalls = ARGV[1], ARGV[2], ARGV[3], ARGV[4]
if redis.call('ZSCORE', deadlines, room) then
  redis.call('HSET', presence, 'w' .. node, stalls)
  redis.call('PUBLISH', channel, 'S' .. node)
end
return DONE
