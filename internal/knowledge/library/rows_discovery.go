package library

var discoveryRows = []row{
	{discoveryClients, "ServerGroupsAndResources ServerPreferredResources ServerPreferredNamespacedResources ServerResources", Call{Role: DiscoverAll}},
	{restmapper, "GetAPIGroupResources", Call{Role: DiscoverGroups}},
	{discoveryClients, "ServerGroups", Call{Role: DiscoverGroups}},
	{discoveryClients, "ServerResourcesForGroupVersion ServerSupportsVersion IsResourceEnabled", Call{Role: DiscoverOne}},
	{mappers, "RESTMapping RESTMappings KindFor KindsFor ResourceFor ResourcesFor", Call{Role: MapKind}},
	{memoryCaches, "NewMemCacheClient", Call{Role: CachedMapper}},
	{restmapper, "NewDeferredDiscoveryRESTMapper", Call{Role: CachedMapper, Text: "mapper"}},
	{restmapper + " " + apiutil, "NewDiscoveryRESTMapper", Call{Role: StaticMapper, Text: "mapper"}},
	{restmapper, "DeferredDiscoveryRESTMapper.Reset", Call{Role: ResetMapper}},
	{apiMeta, "ResettableRESTMapper.Reset MaybeResetRESTMapper", Call{Role: ResetMapper}},
	{discovery, "CachedDiscoveryInterface.Invalidate", Call{Role: ResetMapper}},
}
