<<burst.stat>>: {callback: 0}
smallest-pool: 4
