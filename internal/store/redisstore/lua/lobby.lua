-- Keeps a room's listing and the indexes of listings in step. Follows room.lua.
local listings, lobby, pools, attended = KEYS[5], KEYS[6], KEYS[7], KEYS[10]
local OPEN, UNATTENDED = '0', '1'

-- The visitors in a node's field of a presence hash, as a table of id → whether seated.
local function visitors_in(packed)
  local visitors = {}
  for _, visitor in ipairs(split(packed)) do
    local id = string.sub(visitor, 2)
    visitors[id] = visitors[id] or begins_with(visitor, '1')
  end
  return visitors
end

-- Calls visit(node, visitors) for each node that has visitors in the room.
local function each_node(visit)
  local fields = redis.call('HGETALL', presence)
  for i = 1, #fields, 2 do
    if begins_with(fields[i], 'n') then
      visit(string.sub(fields[i], 2), visitors_in(fields[i + 1]))
    end
  end
end

local function is_attended()
  local found = false
  each_node(function(_, visitors)
    for _, seated in pairs(visitors) do
      found = found or seated
    end
  end)
  return found
end

local function add_to(index, member) redis.call('ZADD', index, 0, member) end
local function remove_from(index, member) redis.call('ZREM', index, member) end

local function index_listing(packed, change, change_attended)
  local shelf, stamp, age, pool = unpack(split(packed))
  if not pool then
    return -- It is damaged. Readers pass over what stays in the indexes.
  end
  change(lobby, shelf .. age .. room)
  change_attended(attended, shelf .. age .. room)
  if shelf == OPEN and pool ~= '' then
    change(pools, field(pool) .. stamp .. room)
  end
end

local function drop_listing()
  local old = redis.call('HGET', listings, room)
  if old then
    index_listing(old, remove_from, remove_from)
    redis.call('HDEL', listings, room)
  end
end

-- Replaces the listing, unless packed is empty. Presence decides the shelf of a waiting room.
local function put_listing(packed)
  if packed == '' then
    return
  end
  local listing, present = split(packed), is_attended()
  if listing[1] == OPEN or listing[1] == UNATTENDED then
    listing[1] = present and OPEN or UNATTENDED
    packed = pack(listing)
  end
  if packed ~= redis.call('HGET', listings, room) then
    drop_listing()
    redis.call('HSET', listings, room, packed)
  end
  index_listing(packed, add_to, present and add_to or remove_from)
end
