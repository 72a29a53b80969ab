-- Runs each argument, which assigns a field of `slots`, and prints what the field holds as JSON.
local Slots = host.open("conversions").Slots

local function as_json(value)
  if type(value) == "userdata" then
    local is_list, parts = getmetatable(value) == "list", {}
    for key, item in pairs(value) do
      parts[#parts + 1] = (is_list and "" or '"' .. key .. '": ') .. as_json(item)
    end
    return (is_list and "[%s]" or "{%s}"):format(table.concat(parts, ", "))
  elseif type(value) == "string" then
    return value:match("^%d+$") or '"' .. value:gsub("\0", "\\u0000") .. '"'
  elseif math.type(value) == "float" then
    return ("%.17e"):format(value)
  end
  return value == nil and "null" or tostring(value)
end

for _, statement in ipairs{...} do
  slots = Slots.create()
  local stored = pcall(assert(load(statement)))
  print(stored and as_json(slots[statement:match("%.(%w+)")]) or '"refused"')
end
