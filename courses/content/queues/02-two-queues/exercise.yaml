kind: predict-output
title: Two queues
topic: ticks
