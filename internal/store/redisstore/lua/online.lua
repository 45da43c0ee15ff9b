-- online counts, for each player, the nodes whose sets hold them.
local seen, online, on_node = KEYS[1], KEYS[2], KEYS[3]
local node = ARGV[1]

local function take_offline(players)
  for _, player in ipairs(players) do
    if redis.call('SREM', on_node, player) == 1 and redis.call('HINCRBY', online, player, -1) <= 0 then
      redis.call('HDEL', online, player)
    end
  end
end
