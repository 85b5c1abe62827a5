--!strict
-- Finds the specs in a place.

type Found = { module: Instance, name: string, order: number }

local KIT_NAME = "GoldendiffSpec"
-- Studio's own scripts live in these, and some have "test" or "spec" in their names.
local ENGINE_SERVICES = { "CoreGui", "CorePackages", "PluginGuiService", "RobloxPluginGuiService" }

-- A name may hold dots, as in "Tests.Door.spec", so every split of the path is a candidate.
local function findByPath(root: Instance, path: string): Instance?
	local pending = { { instance = root, rest = path .. "." } }
	for _, candidate in pending do
		local instance, rest = candidate.instance, candidate.rest
		if rest == "" then
			return instance
		end
		for _, child in instance:GetChildren() do
			local ok, step = pcall(function()
				return child.Name .. "."
			end)
			if ok and rest:sub(1, #step) == step then
				table.insert(pending, { instance = child, rest = rest:sub(#step + 1) })
			end
		end
	end
	return nil
end

local function callsTheKit(module: Instance): boolean
	local source = "\n" .. (module :: any).Source
	for _, name in { "describe", "it", "expect" } do
		if source:find(`\n[ \t]*{name}[.(]`) then
			return true
		end
	end
	return false
end

-- `DoorSpec` and `door.test` are specs, and `Spectator` and `Latest` are not. Where the name is no
-- help, as with `doorspec`, the source decides.
local function isSpec(module: Instance): boolean
	local words = module.Name:gsub("(%l)(%u)", "%1 %2"):gsub("(%u)(%u%l)", "%1 %2"):lower()
	for _, word in { "spec", "test" } do
		if words:find(`%f[%a]{word}s?%f[%A]`) then
			return true
		elseif module.Name:lower():find(word) and callsTheKit(module) then
			return true
		end
	end
	return false
end

-- Specs in the order of their full names. Throws if `path` names nothing.
local function find(root: Instance, path: string?): { Instance }
	local start = root
	if path then
		-- As goldens spell it: Workspace["My specs"].
		local dotted = path:gsub('%["(.-)"%]', ".%1"):gsub("^%.", "")
		start = findByPath(root, path)
			or findByPath(root, dotted)
			or findByPath(root, (dotted:gsub("^game%.", "")))
			or error(`there is no instance at the path {path}`, 0)
	end
	local tests = if path then start else findByPath(root, "ServerScriptService.Tests")
	local found: { Found }, pending = {}, { start }
	for order, instance in pending do
		-- Studio has services whose members a plugin may not even read.
		pcall(function()
			if instance.Name == KIT_NAME or table.find(ENGINE_SERVICES, instance.ClassName) then
				return
			end
			if instance:IsA("ModuleScript") then
				local inTests = tests and (instance == tests or instance:IsDescendantOf(tests))
				if inTests or isSpec(instance) then
					local name = instance:GetFullName()
					table.insert(found, { module = instance, name = name, order = order })
				end
			end
			local children = instance:GetChildren()
			table.move(children, 1, #children, #pending + 1, pending)
		end)
	end
	table.sort(found, function(a: Found, b: Found)
		return if a.name == b.name then a.order < b.order else a.name < b.name
	end)
	local modules = {}
	for index, entry in found do
		modules[index] = entry.module
	end
	return modules
end

return { find = find }
