--!strict
-- Deep comparison that can say where two values first differ.

local format = require("./format")

export type Difference = { path: string, actual: any, expected: any }

type Pair = { actual: any, expected: any, parent: Pair?, key: any }

local equality = {}

-- Like `==`, except that NaN equals itself.
function equality.same(actual: any, expected: any): boolean
	return actual == expected
		or (type(actual) == "number" and actual ~= actual and expected ~= expected)
end

local function differenceAt(pair: Pair): Difference
	local path, step = "", pair
	while step.parent do
		path = format.key(step.key) .. path
		step = step.parent
	end
	return { path = "value" .. path, actual = pair.actual, expected = pair.expected }
end

local function member(container: any, key: any): any
	local ok, value = pcall(function()
		return container[key]
	end)
	return if ok then value else nil
end

-- The first difference in key order, or nil. With `partial`, only the keys of `expected` count
-- (but arrays must be of one length), and `actual` may be an Instance or another Roblox value.
function equality.firstDifference(actual: any, expected: any, partial: boolean?): Difference?
	local pending: { Pair } = { { actual = actual, expected = expected } }
	local visited: { [any]: { [any]: boolean } } = {}
	while #pending > 0 do
		local pair = table.remove(pending) :: Pair
		local left, right = pair.actual, pair.expected
		if equality.same(left, right) or (visited[right] and visited[right][left]) then
			continue
		end
		local hasMembers = type(left) == "userdata" or type(left) == "vector"
		if type(right) ~= "table" or not (type(left) == "table" or (partial and hasMembers)) then
			return differenceAt(pair)
		end
		visited[right] = visited[right] or {}
		visited[right][left] = true

		local bySubset = partial and (hasMembers or #right == 0)
		local keySet = {}
		local sides: { any } = if bySubset then { right } else { left, right }
		for _, side in sides do
			for key in pairs(side) do
				keySet[key] = true
			end
		end
		local keys = format.sortedKeys(keySet)
		for index = #keys, 1, -1 do
			local key = keys[index]
			table.insert(pending, {
				actual = if bySubset then member(left, key) else rawget(left, key),
				expected = rawget(right, key),
				parent = pair,
				key = key,
			})
		end
	end
	return nil
end

return equality
