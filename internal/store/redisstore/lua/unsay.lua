-- Removes a player's lines from a room's chat.
local chat, player = KEYS[1], ARGV[1]
for _, said in ipairs(redis.call('LRANGE', chat, 0, -1)) do
  if begins_with(said, field(player)) then
    redis.call('LREM', chat, 0, said)
  end
end
return DONE
