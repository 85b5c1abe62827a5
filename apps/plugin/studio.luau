--!strict
-- Every use of Studio's services. The rest of the plugin knows only instances and this module.

local client = require("../spec/golden/client")
local runner = require("../spec/runner")
local steps = require("../spec/steps")
local verdict = require("../spec/verdict")

local ChangeHistoryService = game:GetService("ChangeHistoryService")
local HttpService = game:GetService("HttpService")
local LogService = game:GetService("LogService")
local RunService = game:GetService("RunService")
local ScriptEditorService = game:GetService("ScriptEditorService")

local LEVELS: { [string]: verdict.Level } = { MessageWarning = "warning", MessageError = "error" }

local function listenToLog(listener: (verdict.Level, string) -> ()): () -> ()
	local connection = LogService.MessageOut:Connect(function(message, messageType)
		listener(LEVELS[messageType.Name] or "print", message)
	end)
	return function()
		-- Events are delivered after the code that caused them yields.
		steps.awaitDeferred(task :: any)
		connection:Disconnect()
	end
end

local function create(plugin: Plugin)
	local studio = { listenToLog = listenToLog }

	function studio.isEditing(): boolean
		return RunService:IsEdit()
	end

	function studio.request(url: string, body: string?): client.Response
		local response = HttpService:RequestAsync({
			Url = url,
			Method = if body then "POST" else "GET",
			Headers = if body then { ["Content-Type"] = "text/plain" } else nil,
			Body = body,
		})
		return { headers = response.Headers, body = response.Body or "" }
	end

	function studio.decodeJson(text: string): any
		return HttpService:JSONDecode(text)
	end

	-- `path` is relative to the folder that the server syncs.
	function studio.loadFile(path: string): { Instance }
		return game:GetObjects("rbxasset://tests/" .. path)
	end

	function studio.getSetting(key: string): any
		return plugin:GetSetting(key)
	end

	function studio.setSetting(key: string, value: any)
		plugin:SetSetting(key, value)
	end

	-- `name` is an item of Enum.StudioStyleGuideColor.
	function studio.color(name: string): Color3
		return settings().Studio.Theme:GetColor((Enum.StudioStyleGuideColor :: any)[name])
	end

	function studio.onThemeChanged(listener: () -> ())
		local connection = settings().Studio.ThemeChanged:Connect(listener)
		plugin.Unloading:Connect(function()
			connection:Disconnect()
		end)
	end

	-- A dock window that a toolbar button toggles. `onToggled` also hears of its first state.
	function studio.createWindow(title: string, content: Instance, onToggled: (boolean) -> ())
		local info = DockWidgetPluginGuiInfo.new(
			Enum.InitialDockState.Bottom,
			false,
			false,
			860,
			400,
			420,
			220
		)
		local widget = plugin:CreateDockWidgetPluginGuiAsync(title, info)
		widget.Title = title
		content.Parent = widget

		local tooltip = "Check models against their goldens, and run specs"
		local button = plugin:CreateToolbar(title):CreateButton(title, tooltip, "", title)
		button.ClickableWhenViewportHidden = true
		button.Click:Connect(function()
			widget.Enabled = not widget.Enabled
		end)

		local function announce()
			button:SetActive(widget.Enabled)
			onToggled(widget.Enabled)
		end
		widget:GetPropertyChangedSignal("Enabled"):Connect(announce)
		plugin.Unloading:Connect(function()
			onToggled(false)
		end)
		announce()
	end

	-- Runs `work`, and then takes back what it changed in the place, even if it throws.
	function studio.withoutChanges<Result>(work: () -> Result): Result
		local recording = ChangeHistoryService:TryBeginRecording("goldendiff specs")
			or error("Studio cannot record changes now, so they could not be undone", 0)
		local ok, result = pcall(work)
		ChangeHistoryService:FinishRecording(recording, Enum.FinishRecordingOperation.Cancel)
		return if ok then result else error(result, 0)
	end

	function studio.specHost(): runner.Host
		return {
			game = game :: Instance,
			task = task :: any,
			globals = getfenv(),
			listenToLog = listenToLog,
			-- Unlike `Source`, this has the edits in an open editor.
			readSource = function(module)
				return ScriptEditorService:GetEditorSource(module :: any)
			end,
		}
	end

	return studio
end

export type Studio = typeof(create(plugin))

return { create = create }
