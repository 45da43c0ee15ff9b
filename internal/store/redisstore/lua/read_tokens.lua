local tokens, terms = KEYS[2], KEYS[3]
local found = {}
for i, hash in ipairs(split(ARGV[1])) do
  local player = redis.call('HGET', tokens, hash)
  found[i] = player and field(player) .. (redis.call('HGET', terms, hash) or '') or ''
end
return found
