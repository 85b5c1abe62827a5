--# selene: allow(undefined_variable)

local function valuesOf(generators, options)
	local values = {}
	for index, entry in runSpecs(`it.property({generators})("t", print)`, options).log do
		values[index] = entry.message
	end
	return values
end

it("tries the matrix of several generators", function()
	expect(valuesOf("gen.booleans(), gen.of(1, nil, 'x')")).toEqual({
		"false 1",
		"false nil",
		"false x",
		"true 1",
		"true nil",
		"true x",
	})
end)

it("gives the same values for the same seed", function()
	local source = "gen.integers(), gen.take(gen.strings(), 3)"
	expect(valuesOf(source, { seed = 7 })).toEqual(valuesOf(source, { seed = 7 }))
	expect(valuesOf(source, { seed = 7 })).never.toEqual(valuesOf(source, { seed = 8 }))
end)

it("draws evenly", function()
	local counts = table.create(6, 0)
	for _, face in valuesOf("gen.new(function(random) return random.integer(1, 6) end, 6000)") do
		counts[tonumber(face)] += 1
	end
	expect(math.min(unpack(counts))).toBeGreaterThan(880)
end)

it.each({ "expect", "expect.soft" })("prints the seed and the values when $1 fails", function(name)
	local source = [[
		it.property(gen.integers(0, 9), gen.arrays(gen.of("x"), 1, 1))("t", function(number, list)
			table.clear(list)
			%s(number).toBeLessThan(9)
		end)
	]]
	local verdict = runSpecs(source:format(name), { seed = 42 })
	expect(verdict.failures[1].error).toContain('failed with seed 42 on case 21 of 400: 9, {"x"}')
	expect(verdict.failures[1].error).toContain("expected 9 to be less than 9")
end)

it("makes values only as it needs them", function()
	local verdict = runSpecs([[
		local many = gen.new(function(_, index) print(index) return index end, 1e15)
		it.property(many)("t", function(index) assert(index < 2) end)
	]])
	expect(#verdict.log).toBe(4)
end)

it("fails when a filter leaves nothing", function()
	local verdict = runSpecs("it.property(gen.filter(gen.booleans(), function() end))('t', print)")
	expect(verdict.failures[1].error).toContain("no case")
end)

it("has helpers that make more generators", function()
	local odd = "gen.filter(gen.of(1, 2, 3), function(n) return n % 2 == 1 end)"
	expect(valuesOf(`gen.concat(gen.map({odd}, math.sqrt), gen.take(gen.of("a", "b"), 3))`)).toEqual({
		"1",
		tostring(math.sqrt(3)),
		"a",
		"b",
		"a",
	})
end)

it.property(gen.integers(-3, 3), gen.numbers(0.5, 1))("numbers stay in range", function(whole, real)
	expect(whole).toBe(math.clamp(math.floor(whole), -3, 3))
	expect(real).toBe(math.clamp(real, 0.5, 1))
end)

it.property(gen.objects({ name = gen.strings(2, 4), flags = gen.arrays(gen.booleans(), 0, 2) }))(
	"objects have their shape",
	function(object)
		expect({ 2, 3, 4 }).toContain(#object.name)
		expect(#object.flags).toBeLessThanOrEqual(2)
	end
)

for kind, generator in
	{
		Vector2 = gen.vector2s(),
		Vector3 = gen.vector3s(),
		Color3 = gen.color3s(),
		UDim2 = gen.udim2s(),
		CFrame = gen.cframes(),
		EnumItem = gen.enumItems(Enum.Material),
		number = gen.edgeNumbers(),
		string = gen.edgeStrings(),
	}
do
	it.property(generator)(`makes a {kind}`, function(value)
		expect(typeof(value)).toBe(kind)
	end)
end

it.property(gen.concat(gen.names(), gen.phoneNumbers()))("samples are UTF-8", function(text)
	expect(utf8.len(text)).toBeGreaterThan(0)
end)
