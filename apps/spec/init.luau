--!strict
-- The kit as a module. A spec already has these names as globals; requiring them gives it their
-- types. `run` works wherever script sources can be read, such as Studio's command bar.

local runner = require("@self/runner")
local verdict = require("@self/verdict")

export type Options = verdict.Options
export type Verdict = verdict.Verdict

-- The runner gives each spec a `_G` of its own.
-- selene: allow(global_usage)
local kit = table.clone(_G.goldendiffSpec or {})

function kit.run(options: Options?): Verdict
	return runner.run(
		{ game = game :: Instance, task = task :: any, globals = getfenv() },
		options or {}
	)
end

return kit :: runner.Api & { run: (options: Options?) -> Verdict }
