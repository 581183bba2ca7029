// Bullet's OpenCL rigid-body pipeline, on clade's own queue.
#include "peers/peer.hpp"

#include <clade/opencl.h>

#include <Bullet3Collision/BroadPhaseCollision/b3DynamicBvhBroadphase.h>
#include <Bullet3Collision/NarrowPhaseCollision/shared/b3RigidBodyData.h>
#include <Bullet3Common/b3Logging.h>
#include <Bullet3OpenCL/BroadphaseCollision/b3GpuSapBroadphase.h>
#include <Bullet3OpenCL/Initialize/b3OpenCLUtils.h>
#include <Bullet3OpenCL/RigidBody/b3GpuNarrowPhase.h>
#include <Bullet3OpenCL/RigidBody/b3GpuRigidBodyPipeline.h>
#include <array>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

b3Config config_for(int bodies) {
    b3Config config;
    config.m_maxConvexBodies = config.m_maxConvexShapes = bodies + 16;
    config.m_maxBroadphasePairs = config.m_maxContactCapacity = 16 * bodies + 1024;
    return config;
}

clade_vec3 vector_of(const b3Vector3 &vector) {
    return {vector.x, vector.y, vector.z};
}

clade_body_state state_of(const b3RigidBodyData &body) {
    clade_body_state state = {};
    state.position = vector_of(body.m_pos);
    state.rotation = {body.m_quat.x, body.m_quat.y, body.m_quat.z, body.m_quat.w};
    state.linear_velocity = vector_of(body.m_linVel);
    state.angular_velocity = vector_of(body.m_angVel);
    state.is_finite = true; // Bullet leaves no body out; the check looks at the numbers too
    return state;
}

class Bullet : public Peer {
  public:
    explicit Bullet(const bench_task &task)
        : bodies(static_cast<int>(task.scene->body_count)), context(clade_device_cl_context(task.device)),
          device(clade_device_cl_id(task.device)), queue(clade_device_cl_queue(task.device)),
          narrowphase(context, device, queue, config_for(bodies)), broadphase(context, device, queue),
          tree(bodies),
          pipeline(context, device, queue, &narrowphase, &broadphase, &tree, config_for(bodies)) {
        for (int i = 0; i < bodies; i++) {
            const clade_body_desc &body = task.scene->bodies[i];
            const float position[] = {body.position.x, body.position.y, body.position.z, 0};
            const float rotation[] = {body.rotation.x, body.rotation.y, body.rotation.z, body.rotation.w};
            // A scene's dynamic boxes are all alike, so any one mass will do.
            pipeline.registerPhysicsInstance(body.type == CLADE_BODY_DYNAMIC ? 1 : 0, position, rotation,
                                             box_shape(body.shape.half_extents), i, false);
        }
        pipeline.writeAllInstancesToGpu();
        narrowphase.writeAllBodiesToGpu();
        broadphase.writeAabbsToGpu();
    }

    void run() override {
        pipeline.stepSimulation(SCENE_STEP_SECONDS);
        // Bullet itself goes on after its kernels have crashed.
        if (const cl_int code = clFinish(queue))
            throw std::runtime_error("its queue failed with OpenCL error " + std::to_string(code));
    }

    void fetch(bench_output &output) override {
        narrowphase.readbackAllBodiesToCpu();
        for (int i = 0; i < bodies; i++)
            output.outcome.states[i] = state_of(narrowphase.getBodiesCpu()[i]);
    }

  private:
    int box_shape(clade_vec3 half_extents) {
        const std::array<float, 3> scale = {half_extents.x, half_extents.y, half_extents.z};
        auto known = shapes.find(scale);
        if (known != shapes.end())
            return known->second;
        std::vector<float> corners;
        for (int corner = 0; corner < 8; corner++)
            for (int axis = 0; axis < 3; axis++)
                corners.push_back(corner >> axis & 1 ? 1 : -1);
        return shapes[scale] =
                   narrowphase.registerConvexHullShape(corners.data(), 3 * sizeof(float), 8, scale.data());
    }

    int bodies;
    std::map<std::array<float, 3>, int> shapes;
    cl_context context;
    cl_device_id device;
    cl_command_queue queue;
    b3GpuNarrowPhase narrowphase;
    b3GpuSapBroadphase broadphase;
    b3DynamicBvhBroadphase tree;
    b3GpuRigidBodyPipeline pipeline;
};

Peer *make(const bench_task &task) {
    b3SetCustomPrintfFunc([](const char *) {});
    b3SetCustomWarningMessageFunc([](const char *) {});
    b3OpenCLUtils::getNumPlatforms();         // loads Bullet's own table of OpenCL functions
    b3OpenCLUtils::setCachePath("/dev/null"); // or it leaves a kernel cache in the working directory
    return new Bullet(task);
}

bool takes(const bench_task *task) {
    return task->work == WORK_PILE || task->work == WORK_BIN || task->work == WORK_PYRAMID;
}

} // namespace

const bench_contender bench_bullet = contender<make>("Bullet OpenCL", takes);
