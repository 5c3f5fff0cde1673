const RESOLUTION = <<resolution>>;

exports.shouldAlarm = (histogram) => {
  const lateMs = histogram.percentile(99) / 1e6 - RESOLUTION;
  histogram.reset();
  return lateMs > <<limit>>;
};
