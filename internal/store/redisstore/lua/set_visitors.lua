-- Replaces a node's visitors. With last_seen, it does so for a node whose lease has ended, as of
-- that time, unless the node has come back meanwhile.
local visited, seen = KEYS[8], KEYS[9]
local node, packed, last_seen = ARGV[3], ARGV[4], ARGV[5]
if redis.call('EXISTS', log) == 0 or (last_seen and redis.call('HGET', seen, node) ~= last_seen) then
  return DONE
end
local at = tonumber(last_seen) or clock()

local before, after, elsewhere = {}, visitors_in(packed), {}
each_node(function(name, visitors)
  if name == node then
    before = visitors
    return
  end
  for id in pairs(visitors) do
    elsewhere[id] = true
  end
end)

-- Even without a lease the node is noted, so that its visitors do not stay for ever.
redis.call('HSETNX', seen, node, at)
if packed == '' then
  redis.call('HDEL', presence, 'n' .. node)
  redis.call('ZREM', visited, field(node) .. room)
else
  redis.call('HSET', presence, 'n' .. node, packed)
  redis.call('ZADD', visited, 0, field(node) .. room)
end

-- A player's time begins when they are first seated, and moves, never backwards, when they come or go.
local function stamp_those_in(these, but_not_those)
  for id in pairs(these) do
    local since = but_not_those[id] == nil and not elsewhere[id] and redis.call('HGET', presence, 's' .. id)
    if since and tonumber(since) < at then
      redis.call('HSET', presence, 's' .. id, at)
    end
  end
end
stamp_those_in(before, after)
stamp_those_in(after, before)
for id, seated in pairs(after) do
  if seated then
    redis.call('HSETNX', presence, 's' .. id, at)
  end
end

put_listing(redis.call('HGET', listings, room) or '')
redis.call('PUBLISH', channel, 'V')
return DONE
