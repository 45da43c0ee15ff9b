-- Keeps games and their indexes in step. A script's last five keys are those of gameKeys.
local games, reviews, ended_games, room_games, player_games = unpack(KEYS, #KEYS - 4)

local function index_game(id, packed, change)
  local game = split(packed)
  local state, stamp, its_room = unpack(game, 1, 3)
  if not its_room then
    return -- It is damaged. Readers pass over what stays in the indexes.
  elseif state == 'e' then
    change(ended_games, stamp .. id)
  else
    change(room_games, field(its_room) .. id)
  end
  for i = 5, #game do
    change(player_games, field(game[i]) .. state .. stamp .. id)
  end
end

local function unindex_game(id)
  local old = redis.call('HGET', games, id)
  if old then
    index_game(id, old, function(index, member) redis.call('ZREM', index, member) end)
  end
end

local function drop_game(id)
  unindex_game(id)
  redis.call('HDEL', games, id)
  redis.call('HDEL', reviews, id)
end

-- changes holds an id and a record for each game. An empty record drops the game.
local function change_games(changes)
  changes = split(changes)
  for i = 1, #changes, 2 do
    local id, packed = changes[i], changes[i + 1]
    if packed == '' then
      drop_game(id)
    else
      unindex_game(id)
      redis.call('HSET', games, id, packed)
      index_game(id, packed, function(index, member) redis.call('ZADD', index, 0, member) end)
    end
  end
end
