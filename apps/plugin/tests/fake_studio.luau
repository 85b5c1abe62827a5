--!strict
-- Stands in for Studio's services under Lune, with the habits that a plugin must cope with: events
-- come late, models are cached by address, and header names change case. Instances are Lune's, so
-- a property or enum item that Roblox lacks is an error here too.

local fs = require("@lune/fs")
local net = require("@lune/net")
local roblox = require("@lune/roblox")
local serde = require("@lune/serde")
local task = require("@lune/task")

local host = require("../../spec/lune/host")
local linkedProperties = require("../../spec/lune/linked_properties")
local loader = require("../../spec/loader")
local steps = require("../../spec/steps")

local Instance: any = roblox.Instance

local fake: any = {
	settings = {},
	requests = {},
	urls = {},
	loaded = {},
	editorSources = {},
	maxBodySize = 1024000 - 1,
	recordings = {},
	canRecord = true,
	isDark = true,
	isEditing = true,
}

local signals = {}
local function signalOf(owner: any, name: string): any
	signals[owner] = signals[owner] or {}
	signals[owner][name] = signals[owner][name]
		or {
			listeners = {},
			Connect = function(self, listener)
				self.listeners[listener] = true
				return {
					Disconnect = function()
						self.listeners[listener] = nil
					end,
				}
			end,
		}
	return signals[owner][name]
end

function fake.fire(owner: any, name: string, ...: any)
	for listener in signalOf(owner, name).listeners do
		task.defer(listener, ...)
	end
end

for class, event in
	{
		GuiButton = "Activated",
		TextBox = "FocusLost",
		PluginToolbarButton = "Click",
		Plugin = "Unloading",
		LogService = "MessageOut",
	}
do
	roblox.implementProperty(class, event, function(self)
		return signalOf(self, event)
	end)
end

-- Lune cannot report an assignment, so watched properties are polled.
local watched = {}
function fake.deliverEvents()
	steps.awaitDeferred(task :: any)
	for _, watch in watched do
		if watch.owner[watch.name] ~= watch.value then
			watch.value = watch.owner[watch.name]
			fake.fire(watch.owner, watch.name)
		end
	end
	steps.awaitDeferred(task :: any)
end

local methods: any = {}

methods["Instance.GetPropertyChangedSignal"] = function(self, name)
	table.insert(watched, { owner = self, name = name, value = self[name] })
	return signalOf(self, name)
end
methods["Model.GetScale"] = function(self)
	return self.Scale
end
-- A model with no pivot of its own has the middle of its parts, for which any point will do here.
methods["Model.GetPivot"] = function(self)
	if self.PrimaryPart then
		return self.PrimaryPart.CFrame
	end
	return self.WorldPivotData or roblox.CFrame.new(7, 7, 7)
end
methods["LocalizationTable.GetContents"] = function(self)
	return self.Contents
end
-- Lune cannot read a rule's properties, so a test repeats them as its attributes.
methods["StyleRule.GetProperties"] = function(self)
	return self:GetAttributes()
end
-- Each recording is kept as its outcome, and the number of instances that it saw added.
local countAtRecording = 0
methods["ChangeHistoryService.TryBeginRecording"] = function()
	countAtRecording = #fake.game.Workspace:GetDescendants()
	return if fake.canRecord then "recording" else nil
end
methods["ChangeHistoryService.FinishRecording"] = function(_, _, operation)
	local addedCount = #fake.game.Workspace:GetDescendants() - countAtRecording
	table.insert(fake.recordings, `{operation.Name} {addedCount}`)
end
methods["RunService.IsEdit"] = function()
	return fake.isEditing
end
methods["ScriptEditorService.GetEditorSource"] = function(_, module)
	return fake.editorSources[module.Name] or module.Source
end
methods["HttpService.JSONDecode"] = function(_, text)
	return serde.decode("json", text)
end
methods["HttpService.RequestAsync"] = function(_, request)
	local target = request.Url:match(`^http://127%.0%.0%.1:{fake.port}(/.*)`)
	assert(target and (request.Method == "POST") == (request.Body ~= nil), "HttpError: InvalidUrl")
	table.insert(fake.requests, target)
	assert(#(request.Body or "") <= fake.maxBodySize, "Post data too large")
	local ok, response = pcall(net.request, {
		url = request.Url,
		method = request.Method,
		headers = request.Headers,
		-- As if the item had a name that is newer than the server.
		body = request.Body and request.Body:gsub("Enum%.Material%.Wood", "Enum.Material.Timber"),
	})
	if not ok then
		error("HttpError: ConnectFail", 0)
	end
	local headers = {}
	for name, value in response.headers do
		headers[if #fake.requests % 2 == 0 then name:lower() else name:upper()] = value
	end
	return { Success = response.ok, Headers = headers, Body = response.body }
end

local cache = {}
methods["DataModel.GetObjects"] = function(_, url)
	table.insert(fake.urls, url)
	while #fake.urls == fake.holdLoad do
		task.wait()
	end
	if #fake.urls == fake.logErrorAtLoad then
		local log = fake.game:GetService("LogService")
		fake.fire(log, "MessageOut", "Unknown chunk", roblox.Enum.MessageType.MessageError)
	end
	cache[url] = cache[url] or fs.readFile(`{fake.content}/{url:match("^rbxasset://(.*)")}`)
	local roots = roblox.deserializeModel(cache[url])
	for _, root in roots do
		linkedProperties.reconcile(root, true)
	end
	table.move(roots, 1, #roots, #fake.loaded + 1, fake.loaded)
	return roots
end

methods["Plugin.GetSetting"] = function(_, key)
	return fake.settings[key]
end
methods["Plugin.SetSetting"] = function(_, key, value)
	fake.settings[key] = value
end
methods["Plugin.CreateDockWidgetPluginGuiAsync"] = function(_, _, info)
	fake.widget = Instance.new("DockWidgetPluginGui")
	fake.widget.Enabled = info.enabled
	return fake.widget
end
methods["Plugin.CreateToolbar"] = function()
	return Instance.new("PluginToolbar")
end
methods["PluginToolbar.CreateButton"] = function()
	fake.button = Instance.new("PluginToolbarButton")
	return fake.button
end
methods["PluginToolbarButton.SetActive"] = function(_, isActive)
	fake.isButtonActive = isActive
end

for member, method in methods do
	local class, name = member:match("(.*)%.(.*)")
	roblox.implementMethod(class, name, method)
end

local theme = {}
function theme.GetColor(_, item: any): any
	local isLight = (item.Name:find("Text") ~= nil) == fake.isDark
	return if isLight then roblox.Color3.new(1, 1, 1) else roblox.Color3.new(0, 0, 0)
end

-- Runs the scripts of the plugin's model, with `place` open.
function fake.start(pluginModel: any, place: any)
	fake.game, fake.plugin = place, Instance.new("Plugin")
	local lune = host.create(place)
	-- An open place holds more than its file does.
	for _, service in { "CoreGui", "PluginGuiService", "Workspace" } do
		local own = Instance.new("Folder")
		own.Archivable, own.Parent = service ~= "Workspace", place:GetService(service)
	end
	place:GetService("Lighting").ClockTime = 14
	local globals = lune.globals
	globals.game, globals.plugin, globals.task = place, fake.plugin, task
	function globals.settings()
		return { Studio = { Theme = theme, ThemeChanged = signalOf(theme, "ThemeChanged") } }
	end
	globals.DockWidgetPluginGuiInfo = {
		new = function(_, enabled)
			return { enabled = enabled }
		end,
	}
	globals.Instance = {
		new = function(className)
			local instance = Instance.new(className)
			if className == "ScrollingFrame" then
				instance.AbsoluteSize = roblox.Vector2.new(800, 400)
			end
			return instance
		end,
	}
	for _, item in pluginModel:GetDescendants() do
		local source = if item:IsA("LuaSourceContainer") then item.Source else ""
		assert(not source:find("require%([\"']"), "a plugin may be unable to require by string")
		if item.ClassName == "Script" then
			loader.create(lune, globals).runSource(item.Source, item:GetFullName(), item)
		end
	end
end

function fake.switchTheme()
	fake.isDark = not fake.isDark
	fake.fire(theme, "ThemeChanged")
end

return fake
