-- What scripts add to types. Immutable objects, and keys by value.
require "testing"

test("a function that is added to a type is a method of all that are of the type", function()
  function Node:shout() return self.name:upper() end
  function parts.Solid:width() return 2 * self:radius() end
  local node, rock = Node.create("a"), world.Rock.create("r", 1)
  same(node:shout(), "A"); same(rock:shout(), "R"); same(world.Rock.shout, Node.shout)
  same(rock:width(), 2.0); same(node.width, nil); same(node.create, nil)
  same(host.open("world").Node.shout, Node.shout)
  function world.Rock:shout() return Node.shout(self) .. "!" end
  same(rock:shout(), "R!"); same(node:shout(), "A")
  function rock:shout() return "own" end
  same(rock:shout(), "own")
  Node.shout = nil
  same(node.shout, nil)
end)

test("what the schema declares cannot be replaced", function()
  refused("'grow' is a method of Node", function() function Node:grow() end end)
  refused("'grow' is a method of Rock", function() function world.Rock:grow() end end)
  refused("'clone' is a method of Node", function() function Node:clone() end end)
  refused("'name' is a field of Node", function() Node.name = "default" end)
  same(Node.create("a"):grow(8), 4)
end)

test("an immutable object cannot change, and is a key by value", function()
  local money, till = world.Money.create, world.Till.create()
  local five = money(5)
  refuses(five, "cents", 6, "readonly"); refused("readonly", function() five.place.x = 1 end)
  till.notes[five] = 1
  till.notes[money(5)] = till.notes[money(5)] + 1
  till.seen = {money(1), money(1), five}
  same(#till.notes, 1); same(till.notes[five], 2); same(#till.seen, 2); assert(till.seen[money(5)])
  for key in pairs(till.notes) do same(key, five) end
  same(till:clone().notes[five], 2); same(till.notes:remove(money(5)), true)
  refused("Money expected, got Node", till.notes.get, till.notes, Node.create("a"))
  refused("Money expected, got nil", till.notes.put, till.notes, nil, 1)
  refused("Money expected, got number", till.seen.add, till.seen, 5)
end)
