package release

// FeatureSet is the crm_feature_set of a CIB that the release writes. For one older than all that are known,
// it differs from that of [Release.Stamps], and is the first by which [Of] finds a release of that time.
func (r Release) FeatureSet() string {
	if !r.version().before(known[0].number) {
		return r.Stamps().FeatureSet
	}
	row := len(firstWith) - 1
	for row > 0 && r.version().before(firstWith[row].release) {
		row--
	}
	return firstWith[row].featureSet.String()
}
