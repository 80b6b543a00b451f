-- Pasted first prompts that no turn has answered yet.
CREATE TABLE awaited_prompts (
  terminalId TEXT PRIMARY KEY,
  sessionId TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
  text TEXT NOT NULL
) STRICT;
