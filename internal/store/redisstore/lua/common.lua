-- Every script begins with this file. fields.go describes the encoding.

local function field(text)
  return #text .. ':' .. text
end

local function pack(texts)
  local packed = {}
  for i, text in ipairs(texts) do
    packed[i] = field(text)
  end
  return table.concat(packed)
end

-- A value that is damaged has no fields.
local function split(packed)
  local texts, at = {}, 1
  while at <= #packed do
    local colon = string.find(packed, ':', at, true)
    local length = colon and tonumber(string.sub(packed, at, colon - 1))
    if not length or length < 0 or colon + length > #packed then
      return {}
    end
    local last = colon + length
    texts[#texts + 1] = string.sub(packed, colon + 1, last)
    at = last + 1
  end
  return texts
end

local function begins_with(text, prefix)
  return string.sub(text, 1, #prefix) == prefix
end

-- notices holds a channel and a message for each.
local function announce(notices)
  notices = split(notices)
  for i = 1, #notices, 2 do
    redis.call('PUBLISH', notices[i], notices[i + 1])
  end
end

-- In milliseconds, because Lua's numbers would round microseconds when they become text.
local function clock()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

-- What a script that may refuse returns. It refuses before it writes: Redis undoes nothing.
local DONE, CONFLICT, NOT_FOUND, GAME_EXISTS = 0, 1, 2, 3
