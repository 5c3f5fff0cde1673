exports.shouldAlarm = (histogram) => {
  const lateMs = histogram.max / 1e6;
  histogram.reset();
  return lateMs > <<limit>>;
};
