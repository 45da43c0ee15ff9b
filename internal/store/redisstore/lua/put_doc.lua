-- Stores a document, or deletes it if packed is empty. after is the head that it must have, as the
-- first two fields of its value: empty for none, and '*' for any.
local docs, doc_tags, due = KEYS[1], KEYS[2], KEYS[3]
local kind, id, after, head, packed = ARGV[1], ARGV[2], ARGV[3], ARGV[4], ARGV[5]
local channel_prefix, own_topics = ARGV[6], split(ARGV[7])
local STAMP, DUE, FIRST_TAG = 3, 4, 6
local key = field(kind) .. id

local old = redis.call('HGET', docs, key)
if (not old and packed == '') or (old and packed ~= '' and begins_with(old, head)) then
  return DONE -- The reply to an earlier try may have been lost.
end
if after ~= '*' and not (old and after ~= '' and begins_with(old, after) or not old and after == '') then
  return CONFLICT
end

local topics = {}
for _, topic in ipairs(own_topics) do
  topics[topic] = true
end

-- The set of a document's members in the index. Every document has one for the empty tag.
local function members_of(doc)
  local members = {}
  if doc[STAMP] then
    local place = field(kind) .. doc[STAMP] .. key
    members[field('') .. place] = true
    for i = FIRST_TAG, #doc do
      members[field(doc[i]) .. place], topics[doc[i]] = true, true
    end
  end
  return members
end

local doc = split(packed)
local before, now = members_of(split(old or '')), members_of(doc)
-- This write comes first: a Redis that is full refuses a script only until it has written.
if packed == '' then
  redis.call('HDEL', docs, key)
else
  redis.call('HSET', docs, key, packed)
end
for member in pairs(before) do
  if not now[member] then
    redis.call('ZREM', doc_tags, member)
  end
end
for member in pairs(now) do
  if not before[member] then
    redis.call('ZADD', doc_tags, 0, member)
  end
end
if packed == '' or doc[DUE] == '' then
  redis.call('ZREM', due, id)
else
  redis.call('ZADD', due, doc[DUE], id)
end
if channel_prefix ~= '' then
  for topic in pairs(topics) do
    redis.call('PUBLISH', channel_prefix .. topic, 'O' .. key)
  end
end
return DONE
