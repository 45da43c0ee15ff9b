-- The compare-and-set. Returns whether it added the entry, and if not, the script's answer.
-- It adds nothing if it is given a refusal.
local function append(refusal)
  local after, entry, deadline, checkpoint = ARGV[3], ARGV[4], ARGV[5], ARGV[6]
  if refusal or not ends_at(after) then
    -- The entry may be there already, if the reply to an earlier try was lost.
    local seq, id = unpack(split(entry))
    local index = index_of(tonumber(seq))
    local held = index and redis.call('LINDEX', log, index)
    return false, held and begins_with(held, pack({ seq, id })) and DONE or refusal or CONFLICT
  end
  redis.call('RPUSH', log, entry)
  if checkpoint == '1' then
    redis.call('LTRIM', log, -1, -1)
  end
  redis.call('ZADD', deadlines, deadline, room)
  redis.call('PUBLISH', channel, 'A' .. entry .. after)
  return true, DONE
end
