-- The compare-and-set of a whole change. extend.lua is the short way for one that only adds an entry.
local after, entry, deadline, checkpoint, listing, game_changes, notices, new_game = unpack(ARGV, 3)

local game_exists = new_game ~= '' and redis.call('HEXISTS', games, new_game) == 1
if game_exists or not ends_at(after) then
  -- The entry may be there already, if the reply to an earlier try was lost.
  local seq, id = unpack(split(entry))
  local index = index_of(tonumber(seq))
  local held = index and redis.call('LINDEX', log, index)
  if held and begins_with(held, pack({ seq, id })) then
    return DONE
  end
  return game_exists and GAME_EXISTS or CONFLICT
end

redis.call('RPUSH', log, entry)
if checkpoint == '1' then
  redis.call('LTRIM', log, -1, -1)
end
redis.call('ZADD', deadlines, deadline, room)
redis.call('PUBLISH', channel, 'A' .. entry .. after)
put_listing(listing)
change_games(game_changes)
announce(notices)
return DONE
