"""The names of the speech acts."""

REQUESTS = ("request_info", "request_action", "request_advice", "request_meeting")
ACTS = (*REQUESTS, "propose", "commit", "refuse", "amend", "plan", "decide", "done", "acknowledge", "deliver")
