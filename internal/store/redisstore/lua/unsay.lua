-- Removes a player's lines from a room's chat.
local player = ARGV[3]
local removed = 0
for _, said in ipairs(redis.call('LRANGE', chat, 0, -1)) do
  if begins_with(said, field(player)) then
    removed = removed + redis.call('LREM', chat, 0, said)
  end
end
if removed > 0 then
  redis.call('PUBLISH', channel, 'C')
end
return DONE
