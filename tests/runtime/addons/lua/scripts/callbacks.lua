-- Callbacks and signals.
require "testing"

test("a signal calls functions, bound functions and C, in order", function()
  local node, log = Node.create("a"), {}
  local function plain(damage) log[#log + 1] = "plain " .. damage end
  local function bound(self, damage) log[#log + 1] = self.name .. " " .. damage end
  local connection = node.hit:connect(plain)
  node.hit:connect(node, bound); node.hit:connect(host.counter())
  local before = host.emit(node, 1)
  node.hit:emit(2)
  same(host.emit(node, 0) - before, 2)
  same(table.concat(log, ","), "plain 1,a 1,plain 2,a 2,plain 0,a 0"); same(#node.hit, 3)
  same(node.hit:disconnect(connection), true); same(node.hit:disconnect(plain), false)
  same(node.hit:disconnect(Node.create("b"), bound), false)
  same(node.hit:disconnect(node, bound), true); same(node.hit:count(), 1)
  node.hit:clear()
  same(#node.hit, 0)
  refused("function expected", node.hit.connect, node.hit)
  refused("OnHit expected, got Maker", node.hit.connect, node.hit, world.Maker.create(print))
  refused("'damage': int32 expected", node.hit.emit, node.hit, "1")
  refuses(node, "hit", print, "connect to it")
end)

test("arguments and results of every kind cross both ways", function()
  local node, met = Node.create(LONG), nil
  node.position = {x = 1, y = 2}
  node.met:connect(function(other, note, where) met = ("%s %s %s"):format(#other.name, note, where.y) end)
  node:strike(function(damage) same(damage, 3) end, 3)
  same(met, #LONG .. " " .. LONG .. " 2.0")
  node.maker = function() return Node.create("made") end
  node.placer = function(side) return {x = side, y = 0} end
  node.namer = function(other) settle(); return LONG .. (other and other.name or "") end
  same(node:consult(), LONG .. "made"); same(node.position.x, 5.0)
  same(node.namer(), LONG); same(node.namer:call(node), LONG .. LONG)
  local join = world.Filter.create(function(first, data, last) return first .. data .. (last or "!") end)
  same(join("a", "\0b", LONG), "a\0b" .. LONG); same(join("", ""), "!")
  node.handlers = {print, world.OnHit.create(print)}
  same(#node.handlers, 2)
end)

test("an error is a warning, and the others still run", function()
  local node, ran = Node.create("a"), false
  for _, failure in ipairs{"boom", {}, setmetatable({}, {__tostring = error})} do
    node.hit:connect(function() error(failure) end)
  end
  node.hit:connect(function() ran = true end)
  same(node:grow(2), 1); assert(ran)
  local said = host.warnings()
  contains(said, "error in OnHit: "); contains(said, "boom\nstack traceback")
  same(select(2, said:gsub("error in OnHit", "")), 3)
  node.namer = function() return 7 end
  same(node:consult(), nil)
  contains(host.warnings(), "string expected, got number")
end)

test("a callback runs on the main thread, and cannot yield", function()
  local node, on_main = Node.create("a"), nil
  coroutine.wrap(function()
    node.hit:connect(function() on_main = select(2, coroutine.running()); coroutine.yield() end)
  end)()
  settle()
  same(coroutine.wrap(function() node.hit:emit(1); return "done" end)(), "done")
  same(on_main, true); contains(host.warnings(), "yield")
end)

test("endless recursion through C is an error", function()
  for _, wrap in ipairs{function(f) return f end, coroutine.wrap} do
    local node = Node.create("a")
    node.hit:connect(node, function(self) wrap(function() self:grow(1) end)() end)
    node.hit:emit(1)
    contains(host.warnings(), "stack overflow")
  end
end)

test("a bound target is weak, and a clone calls its own", function()
  local node, names = Node.create("a"), {}
  local function note(self) names[#names + 1] = self.name end
  node.hit:connect(Node.create("gone"), note); node.hit:connect(node, note)
  node.on_copy = world.OnHit.create_bound(note, node)
  settle()
  local copy = node:clone()
  copy.name, node = "copy", nil
  settle()
  copy.hit:emit(1)
  same(table.concat(names, " "), "a copy"); same(copy.hit:disconnect(copy, note), true)
end)

test("a handler may disconnect, connect and drop the sender", function()
  local holder, calls = Node.create("holder"), 0
  holder.next = Node.create("sender")
  local function later() calls = calls + 100 end
  local function first()
    calls = calls + 1
    holder.next.hit:disconnect(later); holder.next.hit:connect(later)
    holder.next = nil
    settle()
  end
  holder.next.hit:connect(first); holder.next.hit:connect(later)
  holder.next.hit:emit(1)
  same(calls, 1)
end)

test("a function lives as long as its callback", function()
  local node, weak = Node.create("a"), setmetatable({}, {__mode = "v"})
  do
    local upvalue = {}
    weak[1], node.on_death = upvalue, function() return upvalue end
  end
  local copy = node:clone()
  node = nil
  settle()
  assert(weak[1])
  copy.on_death = nil
  settle()
  same(weak[1], nil)
end)

test("a target alone loses all of its listeners", function()
  local node, a, b, log = Node.create("n"), Node.create("a"), Node.create("b"), {}
  for _, target in ipairs{a, b, a} do
    node.hit:connect(target, function(self) log[#log + 1] = self.name end)
  end
  same(node.hit:disconnect(a), true); same(node.hit:disconnect(a), false)
  same(node.hit:disconnect(nil), false); same(#node.hit, 1)
  node.hit:connect(function() node.hit:disconnect(a) end)
  node.hit:connect(a, error)
  node.hit:emit(1)
  same(table.concat(log), "b"); same(#node.hit, 2)
end)

test("a callback matches only its own function", function()
  local node, log = Node.create("n"), {}
  local function first() log[#log + 1] = "first" end
  local function second() log[#log + 1] = "second" end
  node.hit:connect(node, first)
  local connection = node.hit:connect(node, second)
  same(node.hit:disconnect(world.OnHit.create_bound(print, node)), false)
  local copy = node:clone()
  same(copy.hit:disconnect(copy, second), true); same(node.hit:disconnect(connection), true)
  node.hit:emit(1); copy.hit:emit(1)
  same(table.concat(log, " "), "first first")
end)

test("a listener may change the text that is being emitted", function()
  local node, heard = Node.create(LONG), nil
  node.met:connect(function(other) other.name = LONG:upper() .. LONG end)
  node.met:connect(function(_, note) heard = note end)
  host.meet(node)
  same(heard, LONG)
end)
