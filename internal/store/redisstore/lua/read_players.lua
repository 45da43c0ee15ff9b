local players, bots = KEYS[1], KEYS[4]
local found = {}
for i, id in ipairs(split(ARGV[1])) do
  local player = redis.call('HGET', players, id)
  found[i] = player and (redis.call('HGET', bots, id) or pack({'', ''})) .. player or ''
end
return found
