// The histogram is that of monitorEventLoopDelay({ resolution: <<resolution>> }).
exports.shouldAlarm = (histogram) => {
  return histogram.percentile(99) > <<limit>>;
};
