kind: code
title: The missed event
topic: ticks
