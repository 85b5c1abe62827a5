--!strict
-- What a generator is, and how a property runs over the matrix of several.

local format = require("./format")

export type Random = {
	integer: (min: number, max: number) -> number, -- Both ends are included.
	number: (min: number, max: number) -> number,
}
-- `at` makes value number `index` of `count` when asked, from `random` alone. So no case sees
-- what another did to a table, and a failure can show the values as they were made.
export type Generator = { count: number, at: (index: number, random: Random) -> any }

local property = {}

-- What `at` returns for a value that a filter rejects.
property.REJECTED = table.freeze({})

local function multiply32(a: number, b: number): number
	return (bit32.lshift(bit32.rshift(a, 16) * b % 65536, 16) + a % 65536 * b) % 2 ^ 32
end

-- MurmurHash3's finalizer. Roblox's `Random` is absent from Lune, and a seed must give the same
-- values in both.
local function mix(value: number): number
	value = multiply32(bit32.bxor(value, bit32.rshift(value, 16)), 0x85EBCA6B)
	value = multiply32(bit32.bxor(value, bit32.rshift(value, 13)), 0xC2B2AE35)
	return bit32.bxor(value, bit32.rshift(value, 16))
end

local function newRandom(state: number): Random
	local function next32(): number
		state = (state + 0x9E3779B9) % 2 ^ 32
		return mix(state)
	end
	local function fraction(): number
		return (next32() * 2 ^ 21 + bit32.rshift(next32(), 11)) / 2 ^ 53
	end
	return {
		integer = function(min, max)
			return math.min(min + math.floor(fraction() * (max - min + 1)), max)
		end,
		number = function(min, max)
			local share = fraction()
			return min * (1 - share) + max * share
		end,
	}
end

-- The values of one case, or nil if a filter rejects one of them.
local function makeCase(generators: { Generator }, seed: number, case: number): any
	local values: any = { n = #generators }
	for position = #generators, 1, -1 do
		local generator = generators[position]
		local index = case % generator.count + 1
		case //= generator.count
		values[position] = generator.at(index, newRandom(mix(mix(mix(seed) + position) + index)))
		if rawequal(values[position], property.REJECTED) then
			return nil
		end
	end
	return values
end

-- Calls `body` with every combination, the last generator changing fastest, and throws at the
-- first failure. Soft failures reach the list `softFailures` instead of being thrown.
function property.check(
	generators: { Generator },
	seed: number,
	body: (...any) -> ...any,
	softFailures: { string }
)
	local caseCount, tried, earlier = 1, 0, #softFailures
	for _, generator in generators do
		caseCount *= generator.count
	end
	for case = 0, caseCount - 1 do
		local values = makeCase(generators, seed, case)
		if not values then
			continue
		end
		tried += 1
		local ok, thrown = pcall(body, table.unpack(values, 1, values.n))
		if not ok or #softFailures > earlier then
			local shown = format.list(makeCase(generators, seed, case))
			local cause = if ok then "" else "\n" .. format.thrown(thrown)
			error(`failed with seed {seed} on case {case + 1} of {caseCount}: {shown}{cause}`, 0)
		end
	end
	if tried == 0 then
		error("the generators made no case to try", 0)
	end
end

return property
