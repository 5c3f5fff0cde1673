"""What the trace viewer reads, and the viewer as one file. No Django: `looplab simulate --html` uses this too."""
