--!strict
-- Requests to the server, at a pace that Studio allows.

local client = require("../spec/golden/client")
local format = require("../spec/format")

export type Environment = {
	request: (url: string, body: string?) -> client.Response,
	decodeJson: (string) -> any,
	address: () -> string,
	clock: () -> number,
	wait: (seconds: number) -> ...any,
}

-- Studio allows 500 requests a minute. A burst and a minute's refill stay below that together.
local BURST = 120
local REQUESTS_PER_SECOND = 6
-- Other plugins may use up the allowance. These retries outlast the minute.
local RETRY_SECONDS = 5
local MAX_RETRIES = 13
-- `PostAsync` refuses 1,024 KB, and Roblox does not say whether `RequestAsync` does.
local MAX_BODY_SIZE = 1000000

local connection = {}

local function percentEncode(text: string): string
	return (
		text:gsub("[^%w/._-]", function(character)
			return string.format("%%%02X", string.byte(character))
		end)
	)
end

-- Whether a request threw because the server did not answer, rather than for what it answered.
function connection.isLost(thrown: any): boolean
	return type(thrown) == "table" and thrown.lost == true
end

function connection.create(environment: Environment): client.Transport
	local allowance, countedAt = BURST, environment.clock()

	local function pace()
		local now = environment.clock()
		allowance = math.min(allowance + (now - countedAt) * REQUESTS_PER_SECOND, BURST) - 1
		countedAt = now
		if allowance < 0 then
			environment.wait(-allowance / REQUESTS_PER_SECOND)
		end
	end

	local function send(route: string, query: client.Query, body: string?): client.Response
		local target = route
		for name, value in query do
			target ..= `{if target == route then "?" else "&"}{name}={percentEncode(value)}`
		end
		local address, cause = environment.address(), ""
		for _ = 0, MAX_RETRIES do
			pace()
			local ok, result = pcall(environment.request, `http://{address}{target}`, body)
			if ok then
				return result
			end
			cause = format.thrown(result)
			if not cause:lower():find("exceeded limit") then
				break
			end
			environment.wait(RETRY_SECONDS)
		end
		-- Studio may refuse one body for its size, which is no reason to give up on the rest.
		if body and pcall(send, "/ping", {}, nil) then
			error(`Studio could not post {#body} bytes of a golden: {cause}`, 0)
		end
		error({ lost = true, message = `no answer from the server at {address} ({cause})` }, 0)
	end

	return { send = send, decodeJson = environment.decodeJson, maxBodySize = MAX_BODY_SIZE }
end

return connection
