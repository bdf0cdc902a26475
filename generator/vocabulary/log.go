package vocabulary

// LogLevels start a line of logging, besides the words in Failures.
const LogLevels List = " trace debug info notice warn warning fatal level log "
