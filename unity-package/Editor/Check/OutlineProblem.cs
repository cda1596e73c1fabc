using UnityEngine;

namespace Inkhull.Editor
{
    /// <summary>Something that would break an outline, and how to fix it.</summary>
    public sealed class OutlineProblem
    {
        internal OutlineProblem(Object subject, string message, string fix) => (Subject, Message, Fix) = (subject, message, fix);

        /// <summary>The first object found with this problem.</summary>
        public Object Subject { get; }

        /// <summary>What is wrong.</summary>
        public string Message { get; }

        /// <summary>What to do about it.</summary>
        public string Fix { get; }

        /// <summary>The message, then the fix.</summary>
        public override string ToString() => $"{Message} {Fix}";
    }
}
