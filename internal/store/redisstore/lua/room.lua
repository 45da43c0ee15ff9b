-- Every script about a room begins with this file. Its keys are those of roomKeys, in that order;
-- a script that needs only the first few is given only those.
local log, deadlines, presence, chat = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local room, channel = ARGV[1], ARGV[2]

-- A head is the first two fields of its entry, and empty for a room that does not exist.
local function ends_at(head)
  local last = redis.call('LINDEX', log, -1)
  if not last then
    return head == ''
  end
  return head ~= '' and begins_with(last, head)
end

-- The index of entry seq, counted from the log's end; nil if the log stops before it.
local function index_of(seq)
  local last = redis.call('LINDEX', log, -1)
  local last_seq = last and tonumber(split(last)[1] or '')
  if last and not last_seq then
    return 0 -- The whole log, so that the reader meets the damage.
  end
  local index = last and seq - last_seq - 1
  if index and index < 0 then
    return index
  end
end
