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
  local index = last and seq - split(last)[1] - 1
  if index and index < 0 then
    return index
  end
end
