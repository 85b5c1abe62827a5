--!strict
-- Writes the golden text of live instances, from what a script can read of them.

local values = require("./values")

-- For each class, its properties as {name, type, default's text}. It comes from the server.
export type Schema = { [string]: { { string } } }

-- How Studio and Lune differ in what they give a script.
export type Source = {
	-- The value that a file would hold. It throws if a script cannot know it.
	readProperty: (instance: any, name: string) -> any,
	-- Whether a model with no pivot of its own is given one.
	computesPivots: boolean,
	-- Where `game` holds more than a file would: the classes of the services that are compared, and
	-- the test for whether an instance in them would be saved.
	livePlace: { services: { string }, isSaved: (Instance) -> boolean }?,
}

local INSTANCES_BETWEEN_PAUSES = 1000

-- Lune throws for a property that the file does not hold, and for an enum item that it does not
-- know. Both are answers, and taking them for unreadable would hide a change.
local function recover(thrown: string): (boolean, string?)
	local enum, number = thrown:match("(Enum%.[%w_]+) does not contain numeric value (%d+)")
	if enum then
		return true, `{enum}({number})`
	end
	return thrown:find("missing default value") ~= nil, nil
end

-- The instances in pre-order, their paths, and how a reference names each of them.
local function survey(
	roots: { Instance },
	isSaved: (Instance) -> boolean
): ({ Instance }, { [Instance]: string }, (Instance) -> string)
	local order, pending = {}, {}
	local paths: { [Instance]: string }, ordinals: { [Instance]: number } = {}, {}
	local pathCounts: { [string]: number } = {}
	local function push(instances: { Instance }, parentPath: string?)
		for index = #instances, 1, -1 do
			local instance = instances[index]
			if isSaved(instance) then
				paths[instance] = values.childPath(parentPath, instance.Name)
				table.insert(pending, instance)
			end
		end
	end
	push(roots, nil)
	while #pending > 0 do
		local instance = table.remove(pending) :: Instance
		local path = paths[instance]
		table.insert(order, instance)
		pathCounts[path] = (pathCounts[path] or 0) + 1
		ordinals[instance] = pathCounts[path]
		push(instance:GetChildren(), path)
	end
	return order,
		paths,
		function(target)
			local path = paths[target]
			if not path then
				return values.quote(`(outside) {target:GetFullName()}`)
			end
			return if pathCounts[path] > 1 then `-> {path} #{ordinals[target]}` else `-> {path}`
		end
end

local function className(instance: Instance): string
	local name = instance.ClassName
	return if values.name(name) == name then name else (values.quote(name):gsub(" ", "\\x20"))
end

-- The top level of a place, and the options that keep the comparison to the same services.
local function servicesOf(place: Instance, classes: { string }): ({ Instance }, { string })
	local services, options = {}, {}
	for _, class in classes do
		local service = place:FindFirstChildOfClass(class)
		local name = if service then service.Name else class
		table.insert(options, " only=" .. values.quote(values.name(name)))
		if service then
			table.insert(services, service)
		end
	end
	return services, options
end

-- A property that no instance of its class would give is named in an `ignore` option of the first
-- line, so that the comparison leaves it out and counts it. `pause` lets a long job yield.
local function write(
	given: { Instance },
	schema: Schema,
	source: Source,
	pause: (() -> ())?
): string
	local roots, options = given, {} :: { string }
	local isSaved = function(_: Instance): boolean
		return true
	end
	if #given == 1 and given[1]:IsA("DataModel") then
		local live = source.livePlace
		if live then
			roots, options = servicesOf(given[1], live.services)
			isSaved = live.isSaved
		else
			roots = given[1]:GetChildren()
		end
	end
	local order, paths, reference = survey(roots, isSaved)
	local lines = { "" }
	local wasRead: { [string]: { [string]: boolean } } = {}

	local function spellProperty(instance: Instance, property: { string }): string?
		local value = source.readProperty(instance, property[1])
		if value == nil or (typeof(value) == "EnumItem" and tostring(value) == property[3]) then
			return nil
		end
		return values.spell(value, property[2], reference)
	end

	for position, instance in order do
		if pause and position % INSTANCES_BETWEEN_PAUSES == 0 then
			pause()
		end
		local read = wasRead[instance.ClassName] or {}
		wasRead[instance.ClassName] = read
		table.insert(lines, `\n{className(instance)} {paths[instance]}`)

		for _, property in schema[instance.ClassName] or schema.Instance do
			local name = property[1]
			local ok, text = pcall(spellProperty, instance, property)
			if not ok then
				ok, text = recover(tostring(text))
			end
			if ok and text and text ~= property[3] then
				table.insert(lines, `  {values.name(name)}: {text}`)
			end
			read[name] = read[name] or ok
		end

		local tags = instance:GetTags()
		if #tags > 0 then
			for index, tag in tags do
				tags[index] = values.quote(tag)
			end
			table.insert(lines, "  Tags: {" .. table.concat(tags, ", ") .. "}")
		end

		for name, value in instance:GetAttributes() do
			local ok, text = pcall(values.spell, value, nil, reference)
			if ok then
				table.insert(lines, `  @{values.name(name)}: {text}`)
			end
			read["@" .. name] = read["@" .. name] or ok
		end
	end

	for class, read in wasRead do
		for name, ok in read do
			if not ok then
				table.insert(options, " ignore=" .. values.quote(`{class}.{name}`))
			end
		end
	end
	table.sort(options)
	lines[1] = "#goldendiff 1 scriptable" .. table.concat(options)
	return table.concat(lines, "\n") .. "\n"
end

return { write = write }
