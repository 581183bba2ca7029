/* Bodies that have come to rest go on a shelf, with a tree and contacts of their own, and a step passes over
 * them. It only checks that nothing has changed for them; if something has, their island comes off the shelf,
 * and the step starts again. No result depends on what is shelved.
 *
 * The list of bodies and the contacts both have the shelved ones first. */
#include "physics/sleep.cl"

/* The body whose marks stand for this one's island. */
static uint speaker_for(global const cld_marks *marks, uint body) {
    uint root = root_of(marks, body);
    return root != 0 ? root - 1 : body;
}

static bool is_unchanged(cld_pose pose, cld_pose shelved_pose, cld_motion motion, bool is_dynamic,
                         cld_step_params params) {
    return all(as_uint4(pose.position) == as_uint4(shelved_pose.position)) &
           all(as_uint4(pose.rotation) == as_uint4(shelved_pose.rotation)) & is_still(motion) &
           (is_dynamic ? motion.linear.w >= params.sleep_time : motion.linear.w == 1) &
           (motion.angular.w == is_dynamic);
}

/* The user's kernels may have written to any body, so each is compared with how it was. */
kernel void check_shelf(global const uint *list, global const cld_pose *poses,
                        global const cld_pose *shelved_poses, global const cld_motion *motions,
                        global const cld_load *loads, global cld_marks *marks, global cld_summary *summary,
                        cld_step_params params) {
    FOR_EACH_ITEM (place, params.shelved_bodies) {
        uint i = list[place];
        bool is_dynamic = root_of(marks, i) != 0;
        if (is_unchanged(poses[i], shelved_poses[i], motions[i], is_dynamic, params) &
            !(marks[i].wakefulness & (DISTURBED | NUDGED)) &
            !(params.has_loads && is_dynamic && is_loaded(loads[i])))
            continue;
        atomic_xchg(&marks[speaker_for(marks, i)].either.leaves_shelf, 1);
        atomic_max(&summary->shelf_verdict, CLD_SHELF_LOSES_SOME);
    }
}

/* Valid after a step. Its contacts were then found with no speed, as they would be in every later one. */
static bool can_be_shelved(global const cld_body *body, global const cld_marks *marks, uint i) {
    return body->type != CLD_EMPTY && !(marks[speaker_for(marks, i)].wakefulness & RESTLESS) &&
           (body->type != CLD_DYNAMIC || is_asleep(marks, i));
}

/* With a `phase` of 1, others may join. */
kernel void choose_shelved_bodies(global const cld_body *bodies, global const cld_marks *marks,
                                  global uint *ends, cld_step_params params) {
    FOR_EACH_ITEM (i, params.count)
        ends[i] = is_shelved(marks, i) ? !marks[speaker_for(marks, i)].either.leaves_shelf
                                       : params.phase == 1 && can_be_shelved(&bodies[i], marks, i);
}

/* Where item `i` goes, given how many are shelved before it, up to it, and in all. */
static uint place_of(uint i, uint before, uint through, uint total) {
    return through > before ? before : total + i - before;
}

/* `ends` holds the inclusive sums of the choices. */
kernel void list_bodies(global const uint *ends, global uint *list, global cld_marks *marks,
                        global cld_summary *summary, cld_step_params params) {
    uint total = ends[params.count - 1];
    FOR_EACH_ITEM (i, params.count) {
        uint before = i > 0 ? ends[i - 1] : 0;
        list[place_of(i, before, ends[i], total)] = i;
        marks[i].root = root_of(marks, i) | (ends[i] > before ? CLD_IS_SHELVED : 0);
        if (i == 0)
            summary->shelved_bodies = total;
    }
}

/* The high word counts those of sensors. */
kernel void choose_shelved_contacts(global const cld_contact *contacts, global const cld_marks *marks,
                                    global ulong *ends, cld_step_params params) {
    FOR_EACH_ITEM (i, params.count) {
        uint is_chosen = is_shelved(marks, contacts[i].a) && is_shelved(marks, contacts[i].b);
        ends[i] = upsample(is_chosen & (contacts[i].colour == CLD_BIN_SENSED), is_chosen);
    }
}

kernel void list_contacts(global const ulong *ends, global const cld_contact *contacts,
                          global cld_contact *listed, global cld_summary *summary, cld_step_params params) {
    ulong totals = ends[params.count - 1];
    FOR_EACH_ITEM (i, params.count) {
        store_contact(&listed[place_of(i, i > 0 ? (uint)ends[i - 1] : 0, (uint)ends[i], (uint)totals)],
                      load_contact(&contacts[i]));
        if (i == 0) {
            summary->shelved_contacts = (uint)totals;
            summary->shelved_sensings = (uint)(totals >> 32);
        }
    }
}
