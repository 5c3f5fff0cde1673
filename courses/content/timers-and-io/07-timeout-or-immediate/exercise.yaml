kind: predict-output
title: Timeout or immediate
topic: timers
