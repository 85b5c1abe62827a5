--!strict
-- The `gen` table: generators for `it.property`, and the helpers that make more.

local property = require("./property")
local samples = require("./samples")

type Generator = property.Generator
type Random = property.Random

local DEFAULT_COUNT = 20
local MAX_DRAWS = 1000
local LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 _-."

-- `roblox` holds the constructors of Roblox values: the globals of a spec.
local function create(roblox: { [string]: any })
	local gen = {}

	-- Exactly these values, in order.
	function gen.of(...: any): Generator
		local values = table.pack(...)
		return {
			count = values.n,
			at = function(index)
				return values[index]
			end,
		}
	end

	-- `make` gets the source of randomness and the value's number.
	function gen.new(make: (random: Random, index: number) -> any, count: number?): Generator
		return {
			count = count or DEFAULT_COUNT,
			at = function(index, random)
				return make(random, index)
			end,
		}
	end

	-- Any one value of `source`, for use inside `gen.new`.
	function gen.draw(source: Generator, random: Random): any
		for _ = 1, MAX_DRAWS do
			local value = source.at(random.integer(1, source.count), random)
			if not rawequal(value, property.REJECTED) then
				return value
			end
		end
		error(`a filter rejected {MAX_DRAWS} values in a row`, 0)
	end

	-- Fewer or more values. A fixed list starts over when it runs out.
	function gen.take(source: Generator, count: number): Generator
		return gen.new(function(random, index)
			return source.at((index - 1) % source.count + 1, random)
		end, count)
	end

	function gen.map(source: Generator, change: (any) -> any): Generator
		return gen.new(function(random, index)
			local value = source.at(index, random)
			return if rawequal(value, property.REJECTED) then value else change(value)
		end, source.count)
	end

	function gen.filter(source: Generator, keep: (any) -> boolean): Generator
		return gen.map(source, function(value)
			return if keep(value) then value else property.REJECTED
		end)
	end

	function gen.concat(first: Generator, second: Generator): Generator
		return gen.new(function(random, index)
			return if index <= first.count
				then first.at(index, random)
				else second.at(index - first.count, random)
		end, first.count + second.count)
	end

	-- Both ends come first, since faults gather there.
	local function ranges(method: string, defaultMin: number, defaultMax: number)
		return function(min: number?, max: number?): Generator
			local low, high = min or defaultMin, max or defaultMax
			if low > high then
				error(`the minimum {low} is above the maximum {high}`, 2)
			end
			return gen.new(function(random, index)
				return ({ low, high })[index] or (random :: any)[method](low, high)
			end)
		end
	end
	gen.integers = ranges("integer", -2 ^ 31, 2 ^ 31 - 1)
	gen.numbers = ranges("number", -1e6, 1e6)

	function gen.booleans(): Generator
		return gen.of(false, true)
	end

	function gen.arrays(items: Generator, minLength: number?, maxLength: number?): Generator
		local lengths = gen.integers(minLength or 0, maxLength or (minLength or 0) + 10)
		return gen.new(function(random, index)
			local array = {}
			for position = 1, lengths.at(index, random) do
				array[position] = gen.draw(items, random)
			end
			return array
		end)
	end

	function gen.strings(minLength: number?, maxLength: number?): Generator
		local letters = gen.of(table.unpack(LETTERS:split("")))
		return gen.map(gen.arrays(letters, minLength, maxLength), table.concat)
	end

	function gen.objects(shape: { [string]: Generator }): Generator
		local keys = {}
		for key in shape do
			table.insert(keys, key)
		end
		table.sort(keys)
		return gen.new(function(random)
			local object = {}
			for _, key in keys do
				object[key] = gen.draw(shape[key], random)
			end
			return object
		end)
	end

	local function listOf(values: { any }): () -> Generator
		return function()
			return gen.of(table.unpack(values))
		end
	end
	gen.edgeNumbers = listOf(samples.numbers)
	gen.edgeStrings = listOf(samples.strings)
	gen.names = listOf(samples.names)
	gen.phoneNumbers = listOf(samples.phoneNumbers)

	local function fromNumbers(kind: string, count: number, min: number, max: number)
		return function(): Generator
			return gen.map(gen.arrays(gen.numbers(min, max), count, count), function(numbers)
				return roblox[kind].new(table.unpack(numbers))
			end)
		end
	end
	gen.vector2s = fromNumbers("Vector2", 2, -1000, 1000)
	gen.vector3s = fromNumbers("Vector3", 3, -1000, 1000)
	gen.color3s = fromNumbers("Color3", 3, 0, 1)

	function gen.udim2s(): Generator
		return gen.new(function(random)
			local x, y = random.integer(-1000, 1000), random.integer(-1000, 1000)
			return roblox.UDim2.new(random.number(0, 1), x, random.number(0, 1), y)
		end)
	end

	function gen.cframes(): Generator
		local positions, angles = gen.vector3s(), gen.arrays(gen.numbers(-math.pi, math.pi), 3, 3)
		return gen.new(function(random)
			return roblox.CFrame.new(gen.draw(positions, random))
				* roblox.CFrame.Angles(table.unpack(gen.draw(angles, random)))
		end)
	end

	function gen.enumItems(enum: any): Generator
		local items = enum:GetEnumItems()
		table.sort(items, function(a: any, b: any): boolean
			return a.Name < b.Name
		end)
		return gen.of(table.unpack(items))
	end

	return gen
end

export type Generators = typeof(create({}))

return { create = create }
