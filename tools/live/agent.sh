#!/bin/sh
# Pacemaker's agent of this name, which fails when it is told to.
#
# Each line of RSC.ACTION is the exit code of one failure to come. RSC.failing holds the code
# of a monitor that keeps failing, until that file is removed or anything else is done to the resource.
real=$OCF_ROOT/resource.d/pacemaker/${0##*/}
orders=/var/lib/pacelab/${OCF_RESOURCE_INSTANCE%:*}
action=$1
[ "$1:${OCF_RESKEY_CRM_meta_interval:-0}" = monitor:0 ] && action=probe
case $action in meta-data | validate-all | notify) exec "$real" "$@" ;; esac

if [ -s "$orders.failing" ]; then
	read -r code <"$orders.failing"
	[ "$action" = monitor ] && exit "$code"
	rm "$orders.failing"
	# What was found not running is not there for a probe to find.
	[ "$code:$action" = 7:probe ] && "$real" stop
fi
if [ -s "$orders.$action" ]; then
	read -r code <"$orders.$action"
	sed -i 1d "$orders.$action"
	exit "$code"
fi
# Stateful refuses to stop after a failed demotion, which would be a second failure.
[ "$action" = stop ] && { "$real" stop || { "$real" demote && "$real" stop; }; exit; }
exec "$real" "$@"
